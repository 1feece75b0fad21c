// Safari lays its keyboard over the page, and does not make the page smaller. So the part that can
// still be seen is given to the style sheets.

const LOW = 520;

export function followTheVisibleArea() {
  const { style, classList } = document.documentElement;
  const fit = () => {
    const area = window.visualViewport;
    // To a reader who has zoomed in, the page must keep its size.
    const follows = area && area.scale < 1.01;
    style.setProperty("--visible-top", follows ? `${area.offsetTop}px` : null);
    style.setProperty("--visible-height", follows ? `${area.height}px` : null);
    classList.toggle("low", (follows ? area.height : innerHeight) <= LOW);
  };
  window.visualViewport?.addEventListener("resize", fit);
  window.visualViewport?.addEventListener("scroll", fit);
  addEventListener("resize", fit);
  fit();
}

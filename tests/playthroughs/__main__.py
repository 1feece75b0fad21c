from concurrent.futures import ProcessPoolExecutor

from tests.playthroughs.playing import GAMES, stored, transcript

if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for name, text in zip(GAMES, pool.map(transcript, GAMES), strict=True):
            stored(name).write_text(text, "utf-8", newline="\n")

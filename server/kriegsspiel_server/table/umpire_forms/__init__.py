"""The umpire's pages, which both clients draw: his lists, and the forms that write his lines."""

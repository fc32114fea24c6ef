"""The board: a page in the browser, for the banker and for a big screen."""

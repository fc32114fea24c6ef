"""Tables on pandas: importing an index, reports and export. `play` never imports this."""

"""The one reader of a lab's own files: from cells, to labelled tables, to a panel."""

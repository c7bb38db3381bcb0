"""Figures, tables and the page. They read what evaluation wrote, and fit nothing."""

"""Self-contained HTML pages that show what a call did. They run no script and load nothing."""

"""From public files, the example or a lab's own tables to a panel."""

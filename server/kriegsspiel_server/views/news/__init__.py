"""What has happened, in words: logs, reports and the parts of a digest."""

"""The files of the browser client, and the stand-alone debrief page."""

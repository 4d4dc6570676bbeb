"""The files of spreadsheets and of scientific software."""

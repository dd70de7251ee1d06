"""Files of every format as documents. The libraries for PDF and office files are imported only when used."""

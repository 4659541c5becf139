# The generator knows none of these types.
content_type_overrides:
  application/openmetrics-text: text/plain
  text/csv: text/plain
  image/svg+xml: text/plain
  image/png: application/octet-stream
  image/gif: application/octet-stream

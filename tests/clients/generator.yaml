# The generator knows neither type, and both are text.
content_type_overrides:
  application/openmetrics-text: text/plain
  image/svg+xml: text/plain

"""The Jinja templates, shipped as the package `stepwise_templates`."""

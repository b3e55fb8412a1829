"""Tables and relations."""

- id: symbound-check
  name: symbound check
  description: Check the displayed derivations in LaTeX and Markdown files.
  entry: symbound check --quiet
  language: python
  files: \.(tex|md)$
  require_serial: true

# A query is judged against all migrations, so the hook reads whole folders and not only the changed files.
- id: cqlens-lint
  name: cqlens lint
  description: Finds harmful or invalid CQL in migrations and source code. It needs cqlens on the PATH.
  entry: cqlens lint
  args: [., --fail-on, high]
  language: system
  pass_filenames: false
  files: \.(cql(\.\w+)?|sql|xml|ya?ml|java|kts?|scala|sc|py|go|[cm]?[jt]s|[jt]sx)$

- id: auditlens
  name: Audit Lens
  description: Stops a commit that changes an audit's evidence until a person has confirmed the claim.
  # The installed command, which a confirmation needs too. npm cannot build a package that it installs globally from git.
  language: system
  entry: auditlens check --strict --base HEAD
  pass_filenames: false
  always_run: true
  stages: [pre-commit]

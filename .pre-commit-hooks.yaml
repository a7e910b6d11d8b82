- id: auditlens
  name: Audit Lens
  description: Stops a commit that changes an audit's evidence until a person has confirmed the claim.
  language: node
  entry: auditlens check --strict --base HEAD
  pass_filenames: false
  always_run: true
  stages: [pre-commit]

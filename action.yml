name: Audit Lens
description: Checks what a change does to a Defense-in-Depth audit and its evidence. Check out with fetch-depth 0 first.
branding:
  icon: check-circle
  color: blue
inputs:
  audit:
    description: An audit, or a folder to look for audits in.
    default: .
  base:
    description: The revision to compare with. With none, the whole audit is checked.
    default: ${{ github.base_ref && format('origin/{0}', github.base_ref) || github.event.merge_group.base_sha }}
  strict:
    description: Whether warnings fail the job.
    default: "true"
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v7
      with:
        node-version: 24
        package-manager-cache: false
    - name: Build Audit Lens
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && npm ci --include=dev --no-audit --no-fund
    - name: Check
      shell: bash
      env:
        AUDIT: ${{ inputs.audit }}
        BASE: ${{ inputs.base }}
        STRICT: ${{ inputs.strict }}
      run: |
        flags=()
        [ -z "$BASE" ] || flags+=("--base=$BASE")
        [ "$STRICT" = false ] || flags+=(--strict)
        check() { node "$GITHUB_ACTION_PATH/dist/cli.js" check "${flags[@]}" --format "$1" -- "$AUDIT"; }
        check markdown >> "$GITHUB_STEP_SUMMARY" || true
        check github

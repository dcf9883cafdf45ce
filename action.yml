name: tilesolve
description: Solve, check or grade sliding-tile puzzles. The program is built on the first run, and cached.

inputs:
  args:
    description: The command and its flags, quoted as in a shell but never expanded. Empty only installs the program.
    default: check
  working-directory:
    description: The folder with config.toml.
    default: .

runs:
  using: composite
  steps:
    # hashFiles sees only the workspace, and an action lies outside it.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.toml Cargo.lock config.toml expected puzzles src -type f -print0 | LC_ALL=C sort -z | xargs -0 cat | git hash-object --stdin)
        echo "key=tilesolve-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-}-$digest" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/tilesolve
        key: ${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: cargo install --locked --force --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/tilesolve"
    # Saved now, as a failed check would skip a save at the end of the job.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/tilesolve
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
      run: |
        echo "$RUNNER_TEMP/tilesolve/bin" >> "$GITHUB_PATH"
        [ -n "$ARGS" ] || exit 0
        # xargs splits the words, but would hide the program's exit code.
        xargs printf '%s\0' <<< "$ARGS" > "$RUNNER_TEMP/tilesolve-words"
        words=()
        while IFS= read -r -d '' word; do words+=("$word"); done < "$RUNNER_TEMP/tilesolve-words"
        "$RUNNER_TEMP/tilesolve/bin/tilesolve" "${words[@]}"

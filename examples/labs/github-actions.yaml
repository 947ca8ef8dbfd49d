# For .github/workflows/. The runners need pmuvet installed, and whatever TARGET starts.
name: pmuvet
on: [push]
env:
  TARGET: qemu-aarch64

jobs:
  shard:
    runs-on: self-hosted
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
    # The merge gives the verdict, so only wrong use (status 2) fails a shard.
    - run: pmuvet run "$TARGET" --shard "$SHARD/3" --log "shard-$SHARD.log" || [ $? -ne 2 ]
    - uses: actions/upload-artifact@v4
      with:
        name: shard-${{ matrix.shard }}
        path: shard-${{ matrix.shard }}.log

  report:
    runs-on: self-hosted
    needs: shard
    if: ${{ !cancelled() }}
    steps:
    # A log of an earlier run must not stand in for a missing shard.
    - run: rm -rf logs pmuvet.md
    - uses: actions/download-artifact@v4
      with:
        pattern: shard-*
        path: logs
        merge-multiple: true
    - run: pmuvet check logs/shard-*.log -o - -o pmuvet.md -o pmuvet.xml -o pmuvet.html
    - run: cat pmuvet.md >>"$GITHUB_STEP_SUMMARY"
      if: ${{ !cancelled() }}
    - uses: actions/upload-artifact@v4
      if: ${{ !cancelled() }}
      with:
        name: report
        path: pmuvet.*

# For .gitlab-ci.yml. The runners need pmuvet installed, and whatever TARGET starts.
stages: [measure, judge]
variables:
  TARGET: qemu-aarch64

shard:
  stage: measure
  parallel: 3
  script:
  # The merge gives the verdict, so only wrong use (status 2) fails a shard.
  - >-
    pmuvet run "$TARGET" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL"
    --log "shard-$CI_NODE_INDEX.log" || [ $? -ne 2 ]
  artifacts:
    paths: [shard-*.log]

report:
  stage: judge
  when: always
  script:
  - pmuvet check shard-*.log -o - -o pmuvet.xml -o pmuvet.html
  artifacts:
    when: always
    paths: [pmuvet.html]
    reports:
      junit: pmuvet.xml

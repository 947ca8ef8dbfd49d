# A labgrid environment. For a board, put its own power and console drivers here.
targets:
  main:
    drivers:
      QEMUDriver:
        qemu_bin: qemu
        machine: virt
        cpu: max
        memory: 512M
        extra_args: -icount shift=0 -nic none -no-shutdown
        kernel: pmuvet
tools:
  qemu: /usr/bin/qemu-system-aarch64
images:
  pmuvet: !template $LG_IMAGE

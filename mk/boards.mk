# What the targets that boot as boards do need beside their images.

TEST_PACKAGES += u-boot-qemu

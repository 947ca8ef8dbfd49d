BOARD_IMAGE := aarch64
BOARD_FILE := pmuvet.img
BOARD_FILES := raspberry-pi

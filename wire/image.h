/* What the host looks for in an image file. This header serves C and assembly. */
#pragma once

/*
 * Opens the catalogue: strings for the image's name and its family, one for each kernel, and an
 * empty one. The number is that of the plan format, which the two sides must share.
 */
#define IMAGE_CATALOGUE_MARKER "pmuvet-catalogue-1"

/* The last 16 bytes of the image proper. The plan follows. */
#define IMAGE_END_MARKER "pmuvet-plan-here"

/* Where an image that is also a PE file has the fields that depend on its plan's size. */
#define IMAGE_PE_SIZE_OF_IMAGE 0x90
#define IMAGE_PE_LAST_SECTION  0x170
#define IMAGE_PE_ALIGNMENT     4096

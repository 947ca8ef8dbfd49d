/* What the host looks for in an image file. This header serves C and assembly. */
#pragma once

/*
 * Opens the catalogue: strings for the image's name and its family, one for each kernel, and an
 * empty one. The number is that of the plan format, which the two sides must share.
 */
#define IMAGE_CATALOGUE_MARKER "pmuvet-catalogue-6"

/* The last 16 bytes of the image proper. The plan follows. */
#define IMAGE_END_MARKER "pmuvet-plan-here"

/* In the Linux Image headers of AArch64 and RISC-V: the memory that the image needs. */
#define IMAGE_LINUX_SIZE 16

/*
 * An image that can expand itself has this marker just after its Linux header, and then three
 * little-endian words. From the offset START on, the file is an LZ4 block of STORED bytes that
 * gives EXPANDED bytes. If STORED is 0, the file is plain.
 */
#define IMAGE_BLOCK_HEADER   64
#define IMAGE_BLOCK_MARKER   "pmuvet-lz4-1"
#define IMAGE_BLOCK_START    12
#define IMAGE_BLOCK_STORED   16
#define IMAGE_BLOCK_EXPANDED 20

/*
 * An image that is also a PE file has the offset of its PE header at POINTER, and one section after
 * its first page. The other offsets are from that header, of the fields that the plan's size
 * changes.
 */
#define IMAGE_PE_POINTER          0x3c
#define IMAGE_PE_SIZE_OF_IMAGE    0x50
#define IMAGE_PE_VIRTUAL_SIZE     0x110
#define IMAGE_PE_SIZE_OF_RAW_DATA 0x118
#define IMAGE_PE_PAGE             4096
#define IMAGE_PE_FILE_ALIGNMENT   512

/*
 * A small image is an ELF file that `pack` links again. It keeps all that ENTRY reaches, and the
 * checks and kernels that it wants, each of which has a section. A section OPTIONAL + PURPOSE lists
 * functions that only that purpose needs, and which STAND_IN may replace.
 */
#define IMAGE_SECTION_HEAD     ".catalogue_head"
#define IMAGE_SECTION_ENTRY    ".entry"
#define IMAGE_SECTION_CHECK    ".checks."
#define IMAGE_SECTION_KERNEL   ".kernels."
#define IMAGE_SECTION_HARNESS  ".harness" /* it must follow the last kernel's */
#define IMAGE_SECTION_OPTIONAL ".optional."
#define IMAGE_SECTION_STAND_IN ".stand_in"

/* The bytes of RAM that `pack` leaves it: for each kernel, for each stimulus, and for all kernels.
 */
#define IMAGE_KERNEL_NOTE_SIZE    2
#define IMAGE_SMALL_STIMULUS_SIZE 88
#define IMAGE_SMALL_KERNEL_MEMORY 512

/* The free RAM that a flat image needs above its plan. */
#define IMAGE_SCRATCH_MIN 0x10000

/*
 * The headers that make the x86_64 image a PE32+ application too. They fill the file's first page,
 * but for Multiboot's header. The file lies in memory as it does on disk. For entry.S.
 */
#pragma once

#include "wire/image.h"

#define IMAGE_FILE_MACHINE_AMD64        0x8664
#define IMAGE_FILE_EXECUTABLE_IMAGE     0x0002
#define IMAGE_FILE_LARGE_ADDRESS_AWARE  0x0020
#define IMAGE_NT_OPTIONAL_HDR64_MAGIC   0x20b
#define IMAGE_SUBSYSTEM_EFI_APPLICATION 10
#define IMAGE_DIRECTORY_ENTRIES         16
#define IMAGE_SCN_CNT_CODE              0x00000020
#define IMAGE_SCN_CNT_INITIALIZED_DATA  0x00000040
#define IMAGE_SCN_MEM_EXECUTE           0x20000000
#define IMAGE_SCN_MEM_READ              0x40000000
#define IMAGE_SCN_MEM_WRITE             0x80000000

/* clang-format off */
.macro PE_SECTION name, start, size, characteristics
    .ascii "\name"
    .4byte \size, \start, \size, \start, 0, 0, 0, \characteristics
.endm

.macro PE_HEADERS
file:
    .ascii "MZ"
    .org file + 0x3c
    .4byte 1f - file
1:  .ascii "PE\0\0"
    .2byte IMAGE_FILE_MACHINE_AMD64, 2
    .4byte 0, 0, 0
    .2byte 3f - 2f, IMAGE_FILE_EXECUTABLE_IMAGE | IMAGE_FILE_LARGE_ADDRESS_AWARE

2:  .2byte IMAGE_NT_OPTIONAL_HDR64_MAGIC, 0
    .4byte image_data - file - IMAGE_PE_ALIGNMENT, 0, 0  /* the sizes of code and data */
    .4byte uefi_start - file, IMAGE_PE_ALIGNMENT         /* AddressOfEntryPoint, BaseOfCode */
    .8byte 0                                             /* ImageBase */
    .4byte IMAGE_PE_ALIGNMENT, IMAGE_PE_ALIGNMENT
    .4byte 0, 0, 0, 0                                    /* versions */
    .org file + IMAGE_PE_SIZE_OF_IMAGE
    .globl image_size
image_size:
    .4byte 0                                             /* `pmuvet pack` fills this in */
    .4byte IMAGE_PE_ALIGNMENT, 0                         /* SizeOfHeaders, CheckSum */
    .2byte IMAGE_SUBSYSTEM_EFI_APPLICATION, 0
    .8byte 0, 0, 0, 0                                    /* stack and heap */
    .4byte 0, IMAGE_DIRECTORY_ENTRIES
    .fill IMAGE_DIRECTORY_ENTRIES, 8, 0

3:  PE_SECTION ".text\0\0\0", IMAGE_PE_ALIGNMENT, (image_data - file - IMAGE_PE_ALIGNMENT), \
        (IMAGE_SCN_CNT_CODE | IMAGE_SCN_MEM_READ | IMAGE_SCN_MEM_EXECUTE)
    .org file + IMAGE_PE_LAST_SECTION
    PE_SECTION ".data\0\0\0", (image_data - file), 0, \
        (IMAGE_SCN_CNT_INITIALIZED_DATA | IMAGE_SCN_MEM_READ | IMAGE_SCN_MEM_WRITE)
.endm
       /* clang-format on */

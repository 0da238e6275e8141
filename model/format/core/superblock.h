#pragma once

#include "model/format/core/status.h"

namespace h5loupe::format
{

/// The widths of addresses and lengths, in bytes.
struct Widths {
    std::uint8_t address = 8;
    std::uint8_t length = 8;
};

/// Specification II.A.
struct Superblock {
    Status status;
    std::uint8_t version = 0;
    Widths widths;
    std::uint32_t flags = 0;
    /// Versions 2 and 3 keep these in the extension, where they differ from the defaults.
    std::uint16_t groupLeafK = 4;
    std::uint16_t groupInternalK = 16;
    std::uint16_t chunkInternalK = 32;
    /// The stored end of file, made relative to the superblock.
    Address storedEnd;
    Address extension;
    Address driverInfo;
    Address root;
    /// Versions 0 and 1 keep a second copy of where the root group's links are.
    Address rootTree;
    Address rootHeap;

    /// Only version 3 gives the flags a meaning; old writers left them set.
    bool isOpenForWriting() const { return version >= 3 && (flags & 0x01) != 0; }
    bool isOpenForSwmrWriting() const { return version >= 3 && (flags & 0x04) != 0; }
    bool hasWriteFlag() const { return isOpenForWriting() || isOpenForSwmrWriting(); }
};

/// The write flags in words.
std::string describeWriteFlags(const Superblock& superblock);

} // namespace h5loupe::format

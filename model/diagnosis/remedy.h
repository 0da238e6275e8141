#pragma once

// What cures a finding. An action makes a new file, and never changes the one that was checked.

#include "model/diagnosis/cause.h"

namespace h5loupe::diagnosis
{

/// A raw copy, with these changes in this order.
struct MendCopy {
    struct BytePatch {
        format::ByteRepair repair;
        /// Its address plus the user block.
        std::uint64_t offset = 0;
    };

    std::filesystem::path file;
    std::filesystem::path copy;
    /// Zeros are added up to this size.
    std::optional<std::uint64_t> paddedBytes;
    /// The write flags are cleared, and the stored end is moved to the real one.
    bool closes = false;
    std::vector<BytePatch> patches;
    /// The path of an old-style group that is made a new-style one.
    std::optional<std::string> convertedGroup;
};

/// A copy that is written afresh, object by object.
struct Repack {
    struct Chunks {
        ObjectName dataset;
        /// Empty where the user must choose.
        std::vector<std::uint64_t> shape;
    };

    std::filesystem::path file;
    std::filesystem::path copy;
    std::optional<Chunks> chunks;
    bool usesLatestFormat = false;
    bool dropsPaging = false;
    /// All metadata goes to one block of this size at the front.
    std::optional<std::uint64_t> metadataBlockBytes;
};

/// What is left to the user where no action cures the file.
enum class ByHand : std::uint8_t {
    Nothing,
    CheckAgainLater,
    UseNewerTool,
    CopyAroundLimit,
    RestoreSuperblock,
    CorrectStoredEnd,
    JoinSet,
    DropFreeList,
    RepackBeforeWriting,
    DistrustOverlap,
    CopyAroundGlobalHeap,
    ReadInSlices,
    ReadUpToCut,
    OpenOtherLinks,
    CopyWithoutAttributes,
    RestoreObject,
    ConvertGroup,
};

using Remedy = std::variant<ByHand, MendCopy, Repack>;

/// These two change nothing yet. The copy lies beside the file, under a name that nothing has.
MendCopy mendedCopyOf(const std::filesystem::path& file);
Repack repackOf(const std::filesystem::path& file);

/// Makes libhdf5 open a file that is cut short or was not closed. `end` is where its structures end.
MendCopy copyThatOpens(const File& file, Address end);

} // namespace h5loupe::diagnosis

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

    /// A shell takes no more on one line.
    static constexpr std::size_t mostPatches = 5000;

    std::filesystem::path file;
    std::filesystem::path copy;
    std::vector<BytePatch> patches;
    /// Zeros are added up to this size.
    std::optional<std::uint64_t> paddedBytes;
    /// The write flags are cleared, and the stored end is moved to the real one.
    bool closes = false;
    /// The patches leave no damage in the file.
    bool mendsAll = false;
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
    RescueDisk,
    CopyAgain,
    RestoreSuperblock,
    CorrectStoredEnd,
    JoinSet,
    DropFreeList,
    RepackBeforeWriting,
    DistrustOverlap,
    ConvertGroup,
    CompareWithSource,
    ReadAroundPointers,
    GetPlugin,
    Compress,
    UseFixedStrings,
    JoinIntoArrays,
};

/// What libhdf5 still reads of a damaged object, and how it gets there.
struct Salvage {
    enum class Rest : std::uint8_t {
        Nothing,
        OtherChunks,
        ValuesBeforeCut,
        OtherLinks,
        AllButAttributes,
        AllButHeapValues
    };
    enum class Opening : std::uint8_t { AsItIs, MendedCopy, Never };

    Rest rest = Rest::Nothing;
    /// At least this many other chunks or links.
    std::uint64_t count = 0;
    Opening opening = Opening::AsItIs;
    /// A link on the way to the object is lost.
    bool needsAddress = false;
    /// The scan has reached objects behind the damage.
    bool hidesObjects = false;
};

using Remedy = std::variant<ByHand, Salvage, MendCopy, Repack>;

/// These two change nothing yet. The copy lies beside the file, under a name that nothing has.
MendCopy mendedCopyOf(const std::filesystem::path& file);
Repack repackOf(const std::filesystem::path& file);

} // namespace h5loupe::diagnosis

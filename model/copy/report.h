#pragma once

#include "model/base/enum_names.h"
#include "model/rescue/report.h"

#include <functional>
#include <string>
#include <vector>

namespace h5loupe::copy
{

enum class Stage : std::uint8_t { Checking, Searching, Writing, Proving };

inline constexpr EnumNames<Stage, 4> stageNames{{{Stage::Checking, "Checking"},
                                                 {Stage::Searching, "Searching"},
                                                 {Stage::Writing, "Writing"},
                                                 {Stage::Proving, "Proving"}}};

struct Progress {
    Stage stage = Stage::Checking;
    /// Of the stage, from 0 to 1.
    double fraction = 0;
};

using OnProgress = std::function<void(const Progress&)>;

struct Figures {
    std::uint64_t fileBytes = 0;
    std::uint64_t metadataBytes = 0;
    std::uint64_t chunks = 0;
    /// The levels of the deepest index.
    std::uint64_t indexLevels = 0;
    /// "1.8".
    std::string oldestLibrary;
    /// The code of each.
    std::vector<std::string> findings;
};

/// What came of an action. It exists only for a copy that was proved.
struct Report {
    /// Empty for a rescue.
    Figures before;
    Figures after;
    /// Printable sentences: what the proof covered, and what the user should know of the copy.
    std::string proof;
    std::vector<std::string> notes;
    /// Of a rescue.
    std::optional<rescue::Report> rescued;
};

struct FigureRow {
    std::string_view name;
    std::string before;
    std::string after;
};

/// For people, side by side.
std::vector<FigureRow> rowsOf(const Report& report);

} // namespace h5loupe::copy

#pragma once

#include "model/diagnosis/remedy.h"
#include "model/rescue/find.h"
#include "model/rescue/report.h"
#include "model/rescue/rescued_content.h"

namespace h5loupe::rescue
{

/// All that a rescue would save of a file. It only reads, and belongs to one thread at a time.
class Survey
{
public:
    /// Gets a share from 0 to 1. Throws content::Stopped.
    static Result<std::unique_ptr<Survey>> make(const diagnosis::Rescue& wishes, content::Workroom room,
                                                const std::function<void(double)>& onProgress);

    Survey(const Survey&) = delete;
    Survey& operator=(const Survey&) = delete;

    RescuedContent& content() { return m_content; }
    /// It takes in what the writer has left out since.
    Report report();
    /// In order of address.
    const std::vector<Find>& finds() const { return m_finds; }
    /// About how large the copy will be.
    std::uint64_t estimateBytes() const { return m_keptBytes; }

private:
    Survey(std::shared_ptr<const File> file, content::Workroom room);

    friend class Surveyor;

    std::shared_ptr<const File> m_file;
    content::Workroom m_room;
    Scene m_scene{*m_file, m_room};
    Inventory m_inventory;
    RescuedContent m_content{*m_file, m_inventory, m_room};
    std::vector<Find> m_finds;
    std::vector<std::string> m_notes;
    std::uint64_t m_unexplainedBytes = 0;
    std::uint64_t m_keptBytes = 0;
};

} // namespace h5loupe::rescue

#pragma once

#include "model/diagnosis/check.h"
#include "model/diagnosis/wording.h"
#include "model/format/file/open_file.h"
#include "tests/support/test.h"

namespace h5loupe::test
{

/// A file that a script has written, with its values checked. The script has `spoil(offset, bytes)` and `rng`.
struct Verified {
    explicit Verified(const QString& script)
        : printed(runPython(R"(
rng = np.random.default_rng(7)
def spoil(offset, data):
    with open(path, 'r+b') as raw: raw.seek(offset); raw.write(data)
)" + script,
                            path)
                      .out.trimmed()),
          file(format::openFile(path.toStdString()).value()),
          scan(*diagnosis::checkFileAndData(*file))
    {
    }

    QByteArray report() const { return QByteArray::fromStdString(findingsReport(*file, scan)); }
    const verify::DataTotals& totals() const { return scan.data->totals; }

    std::vector<diagnosis::Finding> findings(diagnosis::FindingCode code) const
    {
        std::vector<diagnosis::Finding> found;
        std::ranges::copy_if(scan.findings, std::back_inserter(found),
                             [&](const auto& finding) { return finding.code == code; });
        return found;
    }

    diagnosis::Finding only(diagnosis::FindingCode code) const
    {
        if (findings(code).size() != 1)
            qFatal("%s", report().constData());
        return findings(code).front();
    }

    bool isQuiet() const
    {
        return std::ranges::all_of(
            scan.findings, [](const auto& finding) { return finding.severity() == diagnosis::Severity::Advice; });
    }

    const QString path = scratchPath("verified.h5");
    const QByteArray printed;
    std::shared_ptr<const format::File> file;
    diagnosis::CheckedScan scan;
};

inline QByteArray lostText(const diagnosis::Finding& finding)
{
    QByteArrayList items;
    for (const diagnosis::LostItem& item : finding.loss.items)
        items << QByteArray::fromStdString(describe(item).text());
    return items.join("; ");
}

} // namespace h5loupe::test

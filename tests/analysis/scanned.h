#pragma once

#include "model/browse/index_tree.h"
#include "model/diagnosis/check.h"
#include "model/diagnosis/shell_line.h"
#include "model/diagnosis/wording.h"
#include "tests/support/test.h"

namespace h5loupe::test
{

struct Scanned {
    explicit Scanned(const QString& path);

    std::shared_ptr<const format::File> file;
    diagnosis::CheckedScan scan;

    QByteArray report() const;
    format::Address addressOf(std::string_view path) const;
    /// In order of address.
    std::vector<scan::Extent> extentsOf(format::StructureKind kind, std::string_view owner) const;
    std::vector<diagnosis::Finding> findings(diagnosis::FindingCode code) const;
    std::vector<diagnosis::Finding> errors() const;

    /// Empty if the space map covers each byte once.
    QByteArray checkTiling() const;
    /// Empty if, besides, nothing is wrong and every structure decodes to fields that cover it.
    QByteArray checkSound() const;
};

const format::Field* fieldNamed(const std::vector<format::Field>& fields, std::string_view name);

} // namespace h5loupe::test

/// Fails with the text, unless it is empty.
#define VERIFY_NO_COMPLAINT(check)                                                                                     \
    do {                                                                                                               \
        const QByteArray complaint = (check);                                                                          \
        QVERIFY2(complaint.isEmpty(), complaint.constData());                                                          \
    } while (false)

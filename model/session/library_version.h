#pragma once

#include "model/session/worker_client.h"

#include <QVersionNumber>

#include <array>

namespace h5loupe::session
{

/// Which libhdf5 the worker uses. It asks once, in the background.
class LibraryVersion : public QObject
{
    Q_OBJECT

public:
    explicit LibraryVersion(QObject* parent = nullptr);

    /// "HDF5 1.10.8", or why that is not known; empty until the worker has answered.
    const QString& text() const { return m_text; }

    /// A sentence if the library is older than the {major, minor} that a file needs; else empty.
    QString tooOldNotice(const std::array<unsigned, 2>& needed) const;

signals:
    void answered();

private:
    WorkerClient m_worker;
    QVersionNumber m_number;
    QString m_text;
};

} // namespace h5loupe::session

#include "model/session/library_version.h"

namespace h5loupe::session
{

LibraryVersion::LibraryVersion(QObject* parent) : QObject(parent)
{
    const auto keep = [this](const Result<protocol::LibraryVersion>& answer) {
        if (answer) {
            m_number = QVersionNumber::fromString(QString::fromStdString(answer->number));
            m_text = tr("HDF5 %1").arg(m_number.toString());
        } else {
            m_text = tr("HDF5 version unknown. %1").arg(QString::fromStdString(answer.error().message));
        }
        m_worker.cancel();
        emit answered();
    };
    m_worker.call(protocol::VersionRequest(), {tr("asking for the library's version"), keep});
}

QString LibraryVersion::tooOldNotice(const std::array<unsigned, 2>& needed) const
{
    const QVersionNumber oldest(static_cast<int>(needed[0]), static_cast<int>(needed[1]));
    if (m_number.isNull() || m_number >= oldest)
        return {};
    return tr("Parts of this file need HDF5 %1 or later, and h5loupe's worker has %2. The cache lab and the "
              "monitor may fail on them; browsing and values do not use the library, and still work.")
        .arg(oldest.toString(), m_number.toString());
}

} // namespace h5loupe::session

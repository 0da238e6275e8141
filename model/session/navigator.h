#pragma once

#include "model/session/document.h"
#include "model/session/location.h"

namespace h5loupe::session
{

/// The one selection that all views of a document share, and its history.
class Navigator : public QObject
{
    Q_OBJECT

public:
    explicit Navigator(Document* document, QObject* parent = nullptr);

    Document& document() const { return *m_document; }
    const Location& current() const { return m_history[m_position]; }
    /// The current object's path: the one the user came by, or else the scan's.
    std::optional<std::string> currentPath() const;

    void go(Location location);
    /// These look in the background, and then go there or emit failed().
    void goToAddress(format::Address address);
    void goToText(const QString& pathOrAddress);
    void goToPath(const std::string& path);

    /// These two amend the current entry, so that Back returns to what was last seen there.
    void showPage(Page page);
    void rememberFocus(format::ByteRange bytes);

    bool canGoBack() const { return m_position > 0; }
    bool canGoForward() const { return m_position + 1 < m_history.size(); }
    void goBack();
    void goForward();

signals:
    void moved();
    void failed(const QString& reason);

private:
    using Search = std::function<Result<Location>(const format::File&, const scan::Scan*, const std::stop_token&)>;
    void search(Search find);
    void moveTo(std::size_t position);

    Document* m_document;
    std::vector<Location> m_history{1};
    std::size_t m_position = 0;
    Job m_search;
};

} // namespace h5loupe::session

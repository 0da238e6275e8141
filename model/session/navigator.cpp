#include "model/session/navigator.h"

#include "model/browse/typed_path.h"
#include "model/scan/place.h"
#include "model/session/display.h"

namespace h5loupe::session
{
namespace
{

constexpr std::size_t historyLimit = 500;

Location locationOfPlace(const browse::Place& place)
{
    return {Page::Structure, place};
}

Result<Location> findPath(const format::File& file, const std::string& path)
{
    return browse::resolveTypedPath(file, path).map([](const browse::FoundPath& found) {
        return locationOfObject(found.object, found.path);
    });
}

} // namespace

Navigator::Navigator(Document* document, QObject* parent) : QObject(parent), m_document(document) {}

std::optional<std::string> Navigator::currentPath() const
{
    const ScanPointer& scan = m_document->scan();
    if (current().path || scan == nullptr || !current().object().isDefined())
        return current().path;
    return scan->pathOf(scan->find(current().object()));
}

void Navigator::go(Location location)
{
    const Location& here = current();
    if (!location.path && !here.link && location.object() == here.object())
        location.path = here.path;
    if (location.page == here.page && location.place.ref == here.place.ref && location.path == here.path) {
        m_history[m_position] = std::move(location);
    } else {
        m_history.resize(m_position + 1);
        if (m_history.size() == historyLimit)
            m_history.erase(m_history.begin());
        m_history.push_back(std::move(location));
        m_position = m_history.size() - 1;
    }
    moveTo(m_position);
}

void Navigator::goToAddress(format::Address address)
{
    search([address](const format::File& file, const scan::Scan* scan, const std::stop_token& stop) {
        return scan::resolveAddress(file, scan, address, stop).map(locationOfPlace);
    });
}

void Navigator::goToText(const QString& pathOrAddress)
{
    const std::string typed = pathOrAddress.toStdString();
    const std::string trimmed = pathOrAddress.trimmed().toStdString();
    if (trimmed.empty())
        return;
    search([typed, trimmed](const format::File& file, const scan::Scan* scan, const std::stop_token& stop) {
        if (trimmed.front() >= '0' && trimmed.front() <= '9') {
            auto place = scan::resolvePlace(file, scan, trimmed, stop);
            return place.map(locationOfPlace);
        }
        // A name may really end in a space, though a pasted one seldom means to.
        auto exact = findPath(file, typed);
        return exact ? exact : findPath(file, trimmed);
    });
}

void Navigator::goToPath(const std::string& path)
{
    search(
        [path](const format::File& file, const scan::Scan*, const std::stop_token&) { return findPath(file, path); });
}

void Navigator::showPage(Page page)
{
    if (std::exchange(m_history[m_position].page, page) != page)
        emit moved();
}

void Navigator::rememberFocus(format::ByteRange bytes)
{
    m_history[m_position].place.focus = bytes;
}

void Navigator::goBack()
{
    if (canGoBack())
        moveTo(m_position - 1);
}

void Navigator::goForward()
{
    if (canGoForward())
        moveTo(m_position + 1);
}

void Navigator::search(Search find)
{
    m_search.start([find = std::move(find), file = m_document->file(),
                    scan = m_document->scan()](const std::stop_token& stop) { return find(*file, scan.get(), stop); },
                   [this](Result<Location> found) {
                       if (found)
                           go(std::move(*found));
                       else
                           emit failed(nameText(found.error().message));
                   });
}

void Navigator::moveTo(std::size_t position)
{
    m_search.cancel();
    m_position = position;
    emit moved();
}

} // namespace h5loupe::session

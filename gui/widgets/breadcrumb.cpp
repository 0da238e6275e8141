#include "gui/widgets/breadcrumb.h"

#include "model/base/object_path.h"
#include "model/session/display.h"
#include "model/session/navigator.h"

namespace h5loupe::gui
{

Breadcrumb::Breadcrumb(session::Navigator* navigator, QWidget* parent) : LinkRow("›", parent), m_navigator(navigator)
{
    setAccessibleName(tr("Breadcrumb"));
}

void Breadcrumb::showTrail(const std::vector<Link>& within)
{
    const auto leadingTo = [this](const std::string& path) { return [this, path] { m_navigator->goToPath(path); }; };
    std::vector<Link> links{{m_navigator->document().name(), leadingTo("/")}};
    const format::Address object = m_navigator->current().object();
    if (const auto path = m_navigator->current().path) {
        constexpr std::size_t namesShown = 3;
        const std::vector<std::string> names = namesInPath(*path);
        std::string sofar = "/";
        for (std::size_t position = 0; position < names.size(); ++position) {
            sofar.append(position == 0 ? "" : "/").append(names[position]);
            const std::size_t remaining = names.size() - position;
            if (remaining <= namesShown + 1)
                links.push_back({remaining > namesShown && position > 0 ? "…" : session::nameText(names[position]),
                                 leadingTo(sofar)});
        }
    } else if (object.isDefined()) {
        links.push_back({tr("object at %1").arg(session::addressText(object)),
                         [this, object] { m_navigator->go(session::locationOfObject(object)); }});
    }
    links.insert(links.end(), within.begin(), within.end());
    setLinks(std::move(links));
}

} // namespace h5loupe::gui

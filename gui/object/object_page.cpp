#include "gui/object/object_page.h"

#include "gui/object/value_panel.h"
#include "gui/object/whole_value_view.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/breadcrumb.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/layouts.h"
#include "model/items/object_tables.h"
#include "model/session/display.h"
#include "model/session/preferences.h"

#include "model/sets/locator.h"
#include "model/sets/true_shape.h"
#include <QHeaderView>

#include <numeric>

namespace h5loupe::gui
{

ObjectPage::ObjectPage(session::Navigator* navigator, QWidget* parent)
    : DocumentPage(navigator, parent),
      m_breadcrumb(new Breadcrumb(navigator)),
      m_parts(new LinkRow),
      m_problems(new Banner),
      m_facts(new DataTable(tr("Properties"))),
      m_attributes(new DataTable(tr("Attributes"))),
      m_wholeValue(new WholeValueView({m_facts, m_attributes})),
      m_values(new ValuePanel(navigator))
{
    m_facts->setWideColumn(1);
    m_facts->leadTo(navigator);
    m_attributes->setWideColumn(1);
    m_attributes->enableSorting(-1);
    m_attributes->setToolTip(tr("Double-click an attribute to see its bytes"));
    connect(m_attributes, &DataTable::activated, this, [this, navigator](const QModelIndex& index) {
        if (m_attributes->linksAt(index).empty())
            navigator->go(*m_attributes->rows().destinationAt(index.row()));
    });
    m_attributes->followLinks(navigator);

    auto* top = new QHBoxLayout;
    top->addWidget(m_breadcrumb);
    top->addStretch();
    top->addWidget(m_parts);
    QWidget* tables = rememberedSplitter("object-tables", Qt::Horizontal, {m_facts, m_attributes}, {42, 58});
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(m_problems);
    column->addWidget(rememberedSplitter("object", Qt::Vertical, {tables, m_values}, {32, 68}), 1);
    column->addWidget(m_wholeValue);
    m_values->hide();
    connect(&document(), &session::Document::editionChanged, this, [this] { m_file = nullptr; });
    connect(&document(), &session::Document::scanChanged, this, &ObjectPage::invalidate);
    connect(&session::Preferences::instance(), &session::Preferences::addressBaseChanged, this, [this] {
        m_file = nullptr;
        invalidate();
    });
}

void ObjectPage::refresh()
{
    const session::Location& location = navigator()->current();
    const format::Address object =
        location.object().isDefined() ? location.object() : document().file()->superblock().root;
    m_breadcrumb->showTrail({});
    const bool isOutdated =
        m_file != document().file() || (m_hasReferences && m_namingScan.lock() != document().scan());
    if (location.link) {
        showLink(*location.link);
    } else if (object != m_object || (isOutdated && !m_describing.isRunning())) {
        // Under a busy writer, a long count of chunks that always started again would never end.
        if (std::exchange(m_object, object) != object)
            readOutline();
        readDetails();
    }
    if (!location.link && m_isDataset)
        m_values->showDataset(m_object);
}

void ObjectPage::showLink(const browse::Link& link)
{
    m_outlining.cancel();
    m_describing.cancel();
    m_object = {};
    m_values->hide();
    m_facts->setTable(items::linkFacts(link));
    m_attributes->setTable(items::attributeTable(nullptr));
    m_wholeValue->showRow(m_facts, 1);
    m_attributes->setEmptyText(tr("A link has no attributes."));
    m_problems->showMessage(Tone::Info, tr("Links of this kind are shown but not followed."));
    std::vector<LinkRow::Link> links;
    if (link.kind == format::LinkKind::Soft) {
        const std::string path = navigator()->current().path.value_or("/");
        const std::string target = link.destination.starts_with('/')
                                       ? link.destination
                                       : path.substr(0, path.rfind('/') + 1) + link.destination;
        links.push_back(
            {tr("Go to %1").arg(session::nameText(target)), [this, target] { navigator()->goToPath(target); }});
    }
    m_parts->setLinks(std::move(links));
    if (link.kind == format::LinkKind::External && navigator()->current().path)
        seekTarget(*navigator()->current().path);
}

void ObjectPage::seekTarget(const std::string& path)
{
    m_problems->showMessage(Tone::Info, tr("Looking for the link's target…"));
    m_outlining.start([file = document().file(), path](const std::stop_token&) { return sets::followPath(file, path); },
                      [this, path](const Result<sets::Located>& target) {
                          if (!target)
                              return m_problems->showMessage(Tone::Warning, session::nameText(target.error().message));
                          const sets::Source& source = target->source;
                          if (source.isInTrouble())
                              m_problems->showMessage(Tone::Warning, session::toQt(describeState(source)) + '.');
                          else
                              m_problems->showMessage(
                                  Tone::Info,
                                  tr("Its target is in %1.").arg(session::nameText(source.targetFile.native())));
                          m_parts->setLinks({{tr("Open %1 in %2")
                                                  .arg(session::nameText(source.targetObject),
                                                       session::nameText(source.targetFile.filename().native())),
                                              [this, path] { navigator()->followLink(path); }}});
                      });
}

/// The header alone is read first, as the details of a dataset wait for a walk of its whole chunk index.
void ObjectPage::readOutline()
{
    m_isDataset = false;
    m_outlining.start(
        [file = document().file(), object = m_object](const std::stop_token&) {
            return browse::ObjectDetails{.summary = browse::summariseObjects(*file, {&object, 1}).at(0),
                                         .parts = browse::partsOf(*file, object)};
        },
        [this](browse::ObjectDetails outline) {
            showDetails(std::make_shared<browse::ObjectDetails>(std::move(outline)));
            m_attributes->setEmptyText(tr("Reading…"));
        });
}

void ObjectPage::readDetails()
{
    m_file = document().file();
    m_namingScan = document().scan();
    m_describing.start(
        [file = m_file, object = m_object, paths = session::pathsIn(document())](const std::stop_token& stop) {
            browse::ObjectDetails details = browse::describeObject(*file, object, stop, paths);
            const std::string stored = details.summary.shapeText;
            sets::useTrueShapes(*file, {&details.summary, 1}, stop);
            if (details.summary.shapeText != stored) {
                details.summary.shapeText += " (by its sources; stored as " + stored + ')';
                details.dataset->logicalBytes =
                    std::accumulate(details.summary.shape->begin(), details.summary.shape->end(),
                                    details.dataset->elementBytes, format::cappedProduct);
            }
            return session::shareLarge(std::move(details));
        },
        [this](const items::DetailsPointer& details) {
            m_outlining.cancel();
            showDetails(details);
            m_attributes->setEmptyText(tr("This object has no attributes."));
            invalidate();
        });
}

void ObjectPage::showDetails(const items::DetailsPointer& details)
{
    m_facts->setTable(items::objectFacts(*details));
    m_attributes->setTable(items::attributeTable(details));
    m_parts->setLinks(linksToParts(details->parts, navigator()));
    QStringList problems;
    for (std::size_t problem = 0; problem < std::min<std::size_t>(details->problems.size(), 2); ++problem)
        problems << session::phraseText(details->problems[problem]);
    if (details->problems.size() > 2)
        problems << tr("The findings list more.");
    m_problems->showMessage(Tone::Warning, problems.join(' '));
    m_hasReferences = std::ranges::any_of(details->attributes, [](const auto& each) { return !each.links.empty(); });
    m_isDataset = details->summary.kind == format::ObjectKind::Dataset;
    m_values->setVisible(m_isDataset);
    if (m_isDataset)
        m_values->showDataset(m_object);
}

} // namespace h5loupe::gui

#include "gui/structure/index_panel.h"

#include "gui/structure/fill_histogram.h"
#include "gui/structure/index_diagram.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "gui/widgets/link_row.h"
#include "model/base/spelling.h"
#include "model/items/object_tables.h"
#include "model/session/display.h"

#include <QLineEdit>

namespace h5loupe::gui
{
namespace
{

QString hintFor(index::IndexKey key)
{
    switch (key) {
    case index::IndexKey::None:
        return IndexPanel::tr("No lookup in this index");
    case index::IndexKey::LinkName:
        return IndexPanel::tr("Look up a link name");
    case index::IndexKey::AttributeName:
        return IndexPanel::tr("Look up an attribute name");
    case index::IndexKey::ChunkCoordinates:
        return IndexPanel::tr("Look up an element's coordinates");
    }
    return {};
}

using format::StructureRef;

/// Walking the index is the last resort: mostly the node is in sight, or a lookup has just passed it.
std::vector<StructureRef> findPathTo(const format::File& file, const StructureRef& node,
                                     const session::IndexOutline& shown, const std::vector<StructureRef>& litPath,
                                     const std::stop_token& stop)
{
    std::vector<StructureRef> path = shown.pathTo(node);
    if (!path.empty())
        return path;
    const auto lit = std::ranges::find_if(litPath, [&](const StructureRef& ref) { return ref.isSameStructure(node); });
    if (lit != litPath.end())
        return {litPath.begin(), lit + 1};
    const StructureRef top = browse::indexTopOf(file, node).value_or(node);
    path = browse::pathToNode(file, top, node, stop);
    return path.empty() ? std::vector{top} : path;
}

} // namespace

IndexPanel::IndexPanel(session::Navigator* navigator, QWidget* parent)
    : QWidget(parent),
      m_navigator(navigator),
      m_title(headingLabel()),
      m_key(new QLineEdit),
      m_outcome(plainLabel()),
      m_openTarget(new LinkButton),
      m_diagram(new IndexDiagram),
      m_levels(new DataTable(tr("Levels"))),
      m_histogram(new FillHistogram)
{
    m_title->setMinimumWidth(60);
    m_key->setAccessibleName(tr("Look up a key"));
    m_key->setClearButtonEnabled(true);
    m_key->setMinimumWidth(120);
    m_key->setMaximumWidth(270);
    m_outcome->setMinimumWidth(60);
    m_levels->setMinimumHeight(3 * m_levels->fontMetrics().height());

    auto* top = new QHBoxLayout;
    top->addWidget(m_title);
    top->addStretch();
    top->addWidget(m_key, 1);
    top->addWidget(m_diagram->makeZoomButtons());
    auto* outcome = new QHBoxLayout;
    outcome->addWidget(m_outcome, 1);
    outcome->addWidget(m_openTarget);
    auto* drawing = new QWidget;
    QVBoxLayout* left = tightColumn(drawing);
    left->addLayout(top);
    left->addWidget(m_diagram, 1);
    QLabel* heatNote = noteLabel(tr("Orange strips count your program's reads of each node; darker is more."));
    left->addWidget(heatNote);
    left->addLayout(outcome);
    const auto showReads = [this, heatNote] {
        m_diagram->setReads(m_navigator->reads());
        heatNote->setVisible(m_navigator->reads() != nullptr);
    };
    showReads();
    connect(navigator, &session::Navigator::readsChanged, this, showReads);
    auto* numbers = new QWidget;
    QVBoxLayout* right = tightColumn(numbers);
    right->addWidget(m_levels, 3);
    right->addWidget(m_histogram, 2);
    m_levels->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_histogram->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(rememberedSplitter("index", Qt::Horizontal, {drawing, numbers}, {63, 37}), 1);

    clearLookup();

    const auto open = [navigator](const StructureRef& ref) { navigator->go(session::locationOfStructure(ref)); };
    connect(m_diagram, &IndexDiagram::nodeChosen, this, open);
    connect(m_openTarget, &LinkButton::clicked, this, [this, open] { open(*m_target); });
    connect(&navigator->document(), &session::Document::editionChanged, this, [this] {
        m_measuredFile = nullptr;
        clearLookup();
    });
    connect(m_key, &QLineEdit::returnPressed, this, &IndexPanel::lookUp);
    connect(m_key, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty())
            clearLookup();
    });
}

void IndexPanel::showNode(const StructureRef& node)
{
    const session::Document& document = m_navigator->document();
    m_diagram->setDigest(document.isScanCurrent() ? document.digest() : std::make_shared<const session::ScanDigest>());
    m_outlining.start(
        [file = document.file(), node, shown = m_diagram->outline(),
         lit = m_diagram->litPath()](const std::stop_token& stop) {
            return session::readOutline(file, findPathTo(*file, node, shown, lit, stop), shown, stop);
        },
        [this, node](const session::IndexOutline& outline) {
            m_diagram->showOutline(outline, node);
            if (!outline.levels.empty())
                showTop(outline.levels.front().openNode().ref);
        });
}

void IndexPanel::showTop(const StructureRef& top)
{
    const session::FilePointer& file = m_navigator->document().file();
    if (!top.isSameStructure(m_top)) {
        m_key->clear();
        showStatistics({});
        m_levels->setEmptyText(tr("Counting the nodes…"));
    } else if (file == m_measuredFile || m_measuring.isRunning()) {
        return;
    }
    m_top = top;
    m_measuredFile = file;
    m_measuring.start([file, top](const std::stop_token& stop) { return browse::measureIndex(*file, top, stop); },
                      [this](const browse::IndexStatistics& statistics) {
                          showStatistics(statistics);
                          m_levels->setEmptyText(tr("This index has no nodes yet, or none that can be read."));
                          showTop(m_top);
                      });
}

void IndexPanel::showStatistics(const browse::IndexStatistics& statistics)
{
    const bool isKnown = !statistics.title.empty();
    m_title->setText(session::toQt(statistics.title));
    m_levels->setTable(items::levelTable(statistics.levels));
    m_diagram->setLevels(statistics.levels);
    m_histogram->showStatistics(statistics);
    m_key->setPlaceholderText(isKnown ? hintFor(statistics.key) : tr("Look up a key"));
    m_key->setEnabled(!isKnown || statistics.key != index::IndexKey::None);
}

void IndexPanel::lookUp()
{
    if (m_key->text().isEmpty())
        return;
    m_lookingUp.start(
        [file = m_navigator->document().file(), top = m_top,
         key = m_key->text().toStdString()](const std::stop_token&) {
            const auto literal = browse::lookUp(*file, top, key);
            return (literal && literal->record) || unescaped(key) == key ? literal
                                                                         : browse::lookUp(*file, top, unescaped(key));
        },
        [this](const Result<browse::Lookup>& lookup) { showLookup(lookup); });
}

void IndexPanel::showLookup(const Result<browse::Lookup>& lookup)
{
    clearLookup();
    m_outcome->show();
    if (!lookup) {
        m_outcome->setText(session::nameText(lookup.error().message));
        return;
    }
    m_outcome->setText(tr("%1 Cold cache: %2, %3.")
                           .arg(session::phraseText(lookup->outcome).left(400),
                                session::countOfText(lookup->reads, "read"), session::bytesText(lookup->bytesRead)));
    m_target = lookup->target;
    if (m_target) {
        m_openTarget->setLabel(tr("Open the %1").arg(session::toQt(format::infoOf(m_target->kind).name)));
        m_openTarget->show();
    }
    m_diagram->setLitPath(lookup->path);
    if (lookup->record)
        m_navigator->go(session::locationOfStructure(lookup->record->ref, lookup->record->focus));
    else if (!lookup->path.empty())
        m_navigator->go(session::locationOfStructure(lookup->path.back()));
}

void IndexPanel::clearLookup()
{
    m_lookingUp.cancel();
    m_diagram->setLitPath({});
    m_outcome->hide();
    m_openTarget->hide();
}

} // namespace h5loupe::gui

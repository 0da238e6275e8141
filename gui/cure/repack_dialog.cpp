#include "gui/cure/repack_dialog.h"

#include "gui/widgets/labels.h"
#include "model/base/shape_text.h"
#include "model/base/text.h"
#include "model/diagnosis/headline.h"
#include "model/diagnosis/wording.h"
#include "model/protocol/memory_budget.h"
#include "model/session/display.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace h5loupe::gui
{

using diagnosis::Repack;

RepackDialog::RepackDialog(const Repack& wanted, const session::Navigator& navigator, QWidget* parent)
    : CopyDialog(tr("Save a Repacked Copy"), diagnosis::repackOf(wanted.file).copy, parent),
      m_file(wanted.file),
      m_checksData(navigator.document().scan() != nullptr && navigator.document().scan()->data),
      m_grid(new QGridLayout),
      m_memory(new QLineEdit)
{
    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->addLayout(m_grid);
    column->addStretch();
    m_grid->setColumnStretch(2, 1);
    auto* scrolling = new QScrollArea;
    scrolling->setWidget(list);
    scrolling->setWidgetResizable(true);
    auto* memoryRow = new QHBoxLayout;
    memoryRow->addWidget(new QLabel(tr("Memory for values:")));
    memoryRow->addWidget(m_memory);
    memoryRow->addStretch(1);
    auto* tickCures = new QPushButton(tr("Tick &All Cures"));
    tickCures->setAutoDefault(false);
    memoryRow->addWidget(tickCures);
    m_memory->setAccessibleName(tr("Memory for values"));
    m_memory->setPlaceholderText(session::bytesText(content::Workroom::usualMemory));
    connect(m_memory, &QLineEdit::textChanged, this, &RepackDialog::showRequest);
    choices().addWidget(
        plainLabel(tr("The copy leaves out unused space, and keeps every link, attribute and value. It is read back "
                      "and compared before it gets its name. The original stays as it is.")));
    choices().addWidget(scrolling, 1);
    choices().addLayout(memoryRow);

    const session::ScanPointer& scan = navigator.document().scan();
    offerChanges(wanted, {}, true);
    for (const diagnosis::Finding& finding :
         scan != nullptr ? std::span(scan->findings) : std::span<const diagnosis::Finding>()) {
        if (const auto* remedy = std::get_if<Repack>(&finding.remedy))
            offerChanges(*remedy, tr("Finding: %1").arg(session::toQt(headlineOf(finding))), false);
    }
    const std::size_t cures = m_offers.size();
    tickCures->setVisible(cures > 1);
    connect(tickCures, &QPushButton::clicked, this, [this, cures] {
        for (const Offer& offer : std::span(m_offers).first(cures))
            offer.tick->setChecked(true);
    });

    const scan::ObjectIndex shown =
        scan != nullptr ? scan->find(navigator.current().object()) : scan::ObjectIndex::None;
    if (shown != scan::ObjectIndex::None && scan->at(shown).rank > 0)
        offerChanges({.chunks = {{diagnosis::nameForAction({scan->at(shown).address, scan->pathOf(shown)})}}},
                     tr("the dataset in view"), false);
    offerChanges({.compresses = true,
                  .isForRemote = true,
                  .usesNewFormat = true,
                  .dropsPaging = scan != nullptr && scan->pageBytes > 0},
                 {}, false);
    showRequest();
}

void RepackDialog::offerChanges(const Repack& changes, const QString& reason, bool isTicked)
{
    const auto shortName = [&](const std::string& path) {
        return fontMetrics().elidedText(session::nameText(path), Qt::ElideMiddle, 260);
    };
    for (const Repack::Chunks& chunks : changes.chunks)
        addOffer({.chunks = {chunks}}, tr("Rechunk %1 to").arg(shortName(chunks.dataset)), reason, isTicked);
    for (const std::string& group : changes.newGroups)
        addOffer({.newGroups = {group}}, tr("Make %1 a new-style group (needs HDF5 1.8)").arg(shortName(group)), reason,
                 isTicked);
    if (changes.compresses)
        addOffer({.compresses = true}, tr("Compress with gzip, where it pays"), reason, isTicked);
    if (changes.isForRemote)
        addOffer({.isForRemote = true}, tr("Put all metadata first, for remote reading"), reason, isTicked);
    if (changes.dropsPaging)
        addOffer({.dropsPaging = true}, tr("Do not allocate in pages"), reason, isTicked);
    if (changes.usesNewFormat)
        addOffer({.usesNewFormat = true}, tr("Use the new format throughout (needs HDF5 1.10)"), reason, isTicked);
}

void RepackDialog::addOffer(const Repack& change, const QString& text, const QString& reason, bool isTicked)
{
    const auto keyOf = [](const Repack& repack) {
        return std::tuple(repack.chunks.empty() ? "" : repack.chunks.front().dataset, repack.newGroups,
                          repack.compresses, repack.isForRemote, repack.dropsPaging, repack.usesNewFormat);
    };
    const auto row = static_cast<int>(
        std::ranges::find_if(m_offers, [&](const Offer& offer) { return keyOf(offer.change) == keyOf(change); }) -
        m_offers.begin());
    if (!reason.isEmpty() && m_grid->itemAtPosition(row, 2) == nullptr)
        m_grid->addWidget(noteLabel(reason), row, 2);
    if (row < std::ssize(m_offers))
        return;
    Offer& offer = m_offers.emplace_back(Offer{change, new QCheckBox(withoutMnemonic(text))});
    offer.tick->setChecked(isTicked);
    connect(offer.tick, &QCheckBox::toggled, this, &RepackDialog::showRequest);
    m_grid->addWidget(offer.tick, row, 0, 1, change.chunks.empty() ? 2 : 1);
    if (change.chunks.empty())
        return;
    offer.shape = new QLineEdit(session::toQt(format::shapeText(change.chunks.front().shape)));
    offer.shape->setAccessibleName(text);
    offer.shape->setPlaceholderText(tr("as in 730 × 18 × 18"));
    offer.shape->setMinimumWidth(160);
    m_grid->addWidget(offer.shape, row, 1);
    connect(offer.shape, &QLineEdit::textEdited, this, [this, tick = offer.tick] {
        tick->setChecked(true);
        showRequest();
    });
}

Result<protocol::CureRequest> RepackDialog::request(const std::filesystem::path& copy) const
{
    Repack repack{m_file, copy};
    for (Offer offer : m_offers) {
        if (!offer.tick->isChecked())
            continue;
        if (offer.shape != nullptr) {
            const auto shape = parseShape(offer.shape->text().toStdString());
            if (!shape)
                return tl::unexpected(shape.error());
            offer.change.chunks.front().shape = *shape;
        }
        repack.add(offer.change);
    }
    return protocol::parseMemory(m_memory->text().trimmed().toStdString()).map([&](std::uint64_t memory) {
        return protocol::CureRequest{repack, {}, memory, m_checksData};
    });
}

} // namespace h5loupe::gui

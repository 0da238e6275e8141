#include "gui/retry/slot_view.h"

#include "gui/widgets/item_views.h"
#include "gui/widgets/labels.h"
#include "model/items/monitor_tables.h"

#include <QVBoxLayout>

namespace h5loupe::gui
{

SlotView::SlotView(QWidget* parent)
    : RecordingView(parent), m_note(noteLabel()), m_table(makeTable("slotTable", tr("Retries by slot and by kind")))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(m_note);
    layout->addWidget(m_table);
}

void SlotView::display(const monitor::Recording& recording)
{
    m_note->setText(tr("H5Fget_metadata_read_retry_info gives nbins = %1. Each load counts once, in the bin for the "
                       "retries it needed.")
                        .arg(recording.reported.bins));
    fill(m_table, items::slotTable(recording));
}

} // namespace h5loupe::gui

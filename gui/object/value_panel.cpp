#include "gui/object/value_panel.h"

#include "gui/object/plan_panel.h"
#include "gui/object/sources_table.h"
#include "gui/object/value_table.h"
#include "gui/picture/picture_view.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/session/display.h"
#include "model/trace/report.h"

#include <QPushButton>
#include <QToolButton>

namespace h5loupe::gui
{

ValuePanel::ValuePanel(session::Navigator* navigator, QWidget* parent)
    : QWidget(parent),
      m_navigator(navigator),
      m_pictureButton(new QToolButton),
      m_tableButton(new QToolButton),
      m_planButton(new QToolButton),
      m_sourcesButton(new QToolButton),
      m_notice(new Banner),
      m_unpack(m_notice->addButton(tr("Unpack It"))),
      m_readOutside(m_notice->addButton(tr("Read It"))),
      m_picture(new PictureView),
      m_table(new ValueTable(navigator)),
      m_plan(new PlanPanel(navigator)),
      m_sources(new SourcesTable(navigator)),
      m_blank(new QWidget)
{
    auto* top = new QHBoxLayout;
    top->addWidget(headingLabel(tr("Values")));
    const auto addForm = [&](QToolButton* button, Form form, const QString& name) {
        button->setText(name);
        button->setCheckable(true);
        button->setAutoExclusive(true);
        connect(button, &QToolButton::clicked, this, [this, form] { choose(form); });
        // In a dark palette, a pressed button hardly differs from the other.
        connect(button, &QToolButton::toggled, button, [button](bool isChecked) {
            QFont font = button->font();
            font.setBold(isChecked);
            button->setFont(font);
        });
        top->addWidget(button);
    };
    addForm(m_pictureButton, Form::Picture, tr("Picture"));
    addForm(m_tableButton, Form::Table, tr("Table"));
    addForm(m_planButton, Form::Plan, tr("Chunk Plan"));
    addForm(m_sourcesButton, Form::Sources, tr("Sources"));
    top->addWidget(m_picture->controls(), 1);
    top->addWidget(m_table->controls(), 1);
    top->addStretch();
    QVBoxLayout* column = tightColumn(this);
    column->addLayout(top);
    column->addWidget(m_notice);
    for (QWidget* body : std::initializer_list<QWidget*>{m_picture, m_table, m_plan, m_sources, m_blank})
        column->addWidget(body, 1);

    connect(m_unpack, &QPushButton::clicked, this, [this] {
        m_mayUnpack = true;
        present();
    });
    connect(m_readOutside, &QPushButton::clicked, this, [this] {
        m_rawFiles = sets::RawFiles::Anywhere;
        open();
    });
    connect(m_picture, &PictureView::chunkOpened, this, [this](const picture::Coordinates& element) {
        m_navigator->rememberChunk(element);
        m_navigator->goToRecordOf(m_object, element);
    });
    connect(m_picture, &PictureView::elementOpened, this, [this](const picture::Coordinates& element) {
        m_table->setStart(element);
        choose(Form::Table);
        m_table->setFocus();
    });
    connect(navigator, &session::Navigator::moved, this, [this] {
        m_wantedChunk = m_navigator->current().chunk;
        if (m_navigator->current().showsPlan && m_navigator->current().page == session::Page::Object)
            m_chosenForm = Form::Plan;
        if (m_wantedChunk && isVisible() && !m_navigator->isLocating() && m_navigator->current().object() == m_object)
            present();
    });
    // Once the user looks elsewhere, a return to this page must not jump back to the chunk.
    connect(&m_picture->reader(), &session::PictureReader::planeChanged, this, [this] {
        if (!m_wantedChunk && isVisible() && m_navigator->current().object() == m_object)
            m_navigator->rememberChunk(std::nullopt);
    });
    connect(navigator, &session::Navigator::readsChanged, this, [this] {
        if (isVisible())
            present();
    });
    connect(&navigator->document(), &session::Document::scanChanged, this, [this] {
        m_scannedFile = m_navigator->document().file();
        if (isVisible())
            present();
    });
    present();
}

void ValuePanel::showDataset(format::Address object)
{
    const std::optional<std::string>& path = m_navigator->current().path;
    const session::FilePointer& file = m_navigator->document().file();
    const bool isSame = object == m_object ? !path || !m_path || path == m_path : path && path == m_path;
    const bool needsOpening = !isSame || object != m_object || file != m_file;
    m_file = file;
    m_object = object;
    m_path = path;
    if (!isSame) {
        m_dataset = nullptr;
        m_refusal = {};
        m_mayUnpack = false;
        m_rawFiles = sets::RawFiles::InFolder;
        m_hasShownChunk = false;
        m_picture->reader().setDataset(nullptr);
        m_table->showDataset(nullptr);
    }
    if (needsOpening)
        open();
    present();
}

void ValuePanel::open()
{
    m_opening.start(
        [file = m_file, object = m_object, rawFiles = m_rawFiles](const std::stop_token& stop) {
            return sets::openValues(file, object, sets::Trail(*file, rawFiles), stop);
        },
        [this](const tl::expected<session::DatasetPointer, values::Refusal>& dataset) {
            m_dataset = dataset.value_or(nullptr);
            m_refusal = dataset ? values::Refusal() : dataset.error();
            present();
        });
}

void ValuePanel::choose(Form form)
{
    m_chosenForm = form;
    m_wantedChunk.reset();
    m_hasShownChunk = false;
    m_navigator->rememberChunk(std::nullopt);
    present();
}

bool ValuePanel::canDraw() const
{
    return !m_dataset->shape().empty() && m_dataset->shape().product() > 0 &&
           (m_dataset->object().isChunked() || !picture::quantitiesOf(m_dataset->type()).empty());
}

/// A few numbers are better read than drawn, and so are records and text, unless a chunk is asked for.
ValuePanel::Form ValuePanel::form() const
{
    constexpr std::uint64_t mostRead = 100;
    const std::vector<picture::Quantity> quantities = picture::quantitiesOf(m_dataset->type());
    const bool liesElsewhere = m_dataset->elsewhere() != nullptr;
    if (m_chosenForm == Form::Sources && liesElsewhere)
        return Form::Sources;
    if (!canDraw())
        return Form::Table;
    if (m_wantedChunk || (m_hasShownChunk && m_chosenForm != Form::Plan))
        return Form::Picture;
    const bool isMany = m_dataset->shape().product() > mostRead;
    const bool isPlain = !quantities.empty() && quantities.front().name.empty();
    const Form usual = isMany && isPlain ? Form::Picture : Form::Table;
    const bool cannotPlan = m_chosenForm == Form::Plan && (liesElsewhere || !chunking::tilingOf(*m_dataset));
    return cannotPlan || m_chosenForm == Form::Sources ? usual : m_chosenForm.value_or(usual);
}

void ValuePanel::present()
{
    const bool liesElsewhere = m_dataset != nullptr && m_dataset->elsewhere() != nullptr;
    const auto tiling = m_dataset != nullptr && !liesElsewhere ? chunking::tilingOf(*m_dataset) : fail({});
    // A plan unpacks nothing.
    const bool readsValues = m_dataset != nullptr && form() != Form::Plan;
    const auto costly = readsValues && !m_mayUnpack ? session::costlyChunkBytes(*m_dataset) : std::nullopt;
    m_unpack->setVisible(costly.has_value());
    m_readOutside->setVisible(m_refusal.kind == values::Refusal::Kind::OutsideFolder);
    if (costly)
        m_notice->showMessage(
            Tone::Info,
            tr("To show any value, a whole chunk of %1 must be unpacked in memory.").arg(session::bytesText(*costly)));
    else if (m_dataset != nullptr && m_dataset->doubt())
        m_notice->showMessage(Tone::Warning, tr("The header is damaged, so these values may be wrong."));
    else
        m_notice->showMessage(Tone::Info, session::phraseText(m_refusal.message));

    const Form shown = m_dataset != nullptr && !costly ? form() : Form::Blank;
    m_picture->setVisible(shown == Form::Picture);
    m_picture->controls()->setVisible(shown == Form::Picture);
    m_table->setVisible(shown == Form::Table);
    m_table->controls()->setVisible(shown == Form::Table);
    m_plan->setVisible(shown == Form::Plan);
    m_planButton->setVisible(tiling.has_value());
    m_sources->setVisible(shown == Form::Sources);
    m_sourcesButton->setVisible(liesElsewhere);
    m_blank->setVisible(shown == Form::Blank);
    m_pictureButton->setEnabled(shown != Form::Blank && canDraw());
    m_tableButton->setEnabled(shown != Form::Blank);
    if (shown == Form::Picture) {
        m_pictureButton->setChecked(true);
        presentPicture();
    } else if (shown == Form::Table) {
        m_tableButton->setChecked(true);
        m_table->showDataset(m_dataset);
    } else if (shown == Form::Sources) {
        m_sourcesButton->setChecked(true);
        m_sources->showDataset(m_dataset);
    } else if (shown == Form::Plan) {
        m_planButton->setChecked(true);
        m_plan->showDataset(m_dataset->object().address(), *tiling);
    }
}

void ValuePanel::presentPicture()
{
    const session::Document& document = m_navigator->document();
    const bool isScanned = document.isScanCurrent() && m_scannedFile.lock().get() == &m_dataset->file();
    m_picture->reader().setScan(isScanned ? document.scan() : nullptr);
    m_picture->reader().setDataset(m_dataset);
    const session::ReadsPointer& reads = m_navigator->reads();
    const trace::ObjectReads* object = reads != nullptr ? reads->find(m_object) : nullptr;
    m_picture->setReads(object != nullptr && object->chunked
                            ? std::shared_ptr<const trace::ChunkedReads>(reads, &*object->chunked)
                            : nullptr);
    if (m_wantedChunk && m_navigator->current().object() == m_object) {
        m_picture->showChunk(*m_wantedChunk);
        m_wantedChunk.reset();
        m_hasShownChunk = true;
    }
}

} // namespace h5loupe::gui

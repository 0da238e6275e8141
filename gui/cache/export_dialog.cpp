#include "gui/cache/export_dialog.h"

#include "gui/widgets/clipboard.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/theme.h"
#include "model/cache/export_code.h"
#include "model/cache/presets.h"
#include "model/session/display.h"

#include <QDialogButtonBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTabWidget>
#include <QVBoxLayout>

namespace h5loupe::gui
{

CacheExportDialog::CacheExportDialog(const cache::Config& config, QWidget* parent) : QDialog(parent)
{
    struct Target {
        cache::Language language;
        QString title;
        QString fileName;
    };
    const std::array<Target, 4> targets{{{cache::Language::Python, tr("&Python (h5py)"), "metadata_cache.py"},
                                         {cache::Language::C, tr("&C"), "metadata_cache.c"},
                                         {cache::Language::CSharp, tr("C# (&HDF.PInvoke)"), "MetadataCache.cs"},
                                         {cache::Language::NetCdf4, tr("Python (&netCDF4)"), "chunk_cache.py"}}};
    setObjectName("cacheExportDialog");
    setWindowTitle(tr("Export Cache Settings: %1").arg(session::toQt(cache::shortName(config))));

    auto* tabs = new QTabWidget;
    tabs->setObjectName("languages");
    tabs->setAccessibleName(tr("Language"));
    for (const Target& target : targets) {
        auto* code = new QPlainTextEdit(session::toQt(cache::exportCode(config, target.language)));
        code->setAccessibleName(tr("Code for %1").arg(target.fileName));
        code->setReadOnly(true);
        code->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
        code->setTabChangesFocus(true);
        code->setLineWrapMode(QPlainTextEdit::NoWrap);
        code->setFont(fixedFont());
        tabs->addTab(code, target.title);
    }
    const auto shownCode = [tabs] { return qobject_cast<QPlainTextEdit*>(tabs->currentWidget())->toPlainText(); };

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* copy = buttons->addButton(tr("Cop&y"), QDialogButtonBox::ActionRole);
    QPushButton* save = buttons->addButton(tr("&Save As…"), QDialogButtonBox::ActionRole);
    copy->setObjectName("copyCode");
    save->setObjectName("saveCode");
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy, &QPushButton::clicked, this, [copy, shownCode] {
        copyToClipboard(shownCode());
        copy->setText(tr("✓ Copied"));
    });
    connect(tabs, &QTabWidget::currentChanged, this, [copy] { copy->setText(tr("Cop&y")); });
    connect(save, &QPushButton::clicked, this, [this, tabs, targets, shownCode] {
        saveAs(this, tr("Save Code"), targets.at(tabs->currentIndex()).fileName, {}, shownCode().toStdString());
    });

    auto* column = new QVBoxLayout(this);
    column->addWidget(tabs);
    column->addWidget(buttons);
    copy->setDefault(true);
    copy->setFocus();
    resize(QFontMetrics(fixedFont()).horizontalAdvance('m') * 112, 600);
}

} // namespace h5loupe::gui

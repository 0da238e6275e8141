#include "gui/cure/cure_dialogs.h"

#include "gui/cure/repack_dialog.h"
#include "gui/cure/rescue_dialog.h"
#include "gui/widgets/labels.h"
#include "model/diagnosis/wording.h"
#include "model/session/display.h"

#include <QLabel>
#include <QVBoxLayout>

namespace h5loupe::gui
{
namespace
{

class MendDialog : public CopyDialog
{
public:
    MendDialog(const std::filesystem::path& file, const session::ScanPointer& scan, QWidget* parent)
        : CopyDialog(tr("Save a Mended Copy"), diagnosis::mendedCopyOf(file).copy, parent), m_file(file)
    {
        constexpr int mostShown = 4;
        choices().addWidget(plainLabel(tr("The copy has the same bytes as the original, but for the few that cure "
                                          "these findings. The original stays as it is.")));
        for (const diagnosis::Finding& finding : scan->findings) {
            if (std::holds_alternative<diagnosis::MendCopy>(finding.remedy) && choices().count() <= mostShown)
                choices().addWidget(noteLabel("• " + session::phraseText(messageOf(finding)).left(400)));
        }
        choices().addStretch();
        resize(width(), 300);
        showRequest();
    }

private:
    Result<protocol::CureRequest> request(const std::filesystem::path& copy) const override
    {
        return protocol::CureRequest{diagnosis::MendCopy{m_file, copy}};
    }

    std::filesystem::path m_file;
};

} // namespace

CopyDialog* dialogFor(const diagnosis::Action& action, const session::Navigator& navigator, QWidget* parent)
{
    const session::Document& document = navigator.document();
    const std::filesystem::path file = std::visit([](const auto& held) { return held.file; }, action);
    if (std::holds_alternative<diagnosis::MendCopy>(action))
        return new MendDialog(file, document.scan(), parent);
    // A repack would refuse a broken file.
    const diagnosis::Wholeness& needed = document.digest()->wholeness;
    const bool needsRescue = needed.action && std::holds_alternative<diagnosis::Rescue>(*needed.action);
    if (const auto* repack = std::get_if<diagnosis::Repack>(&action); repack != nullptr && !needsRescue)
        return new RepackDialog(*repack, navigator, parent);
    auto* dialog = new RescueDialog(file, parent);
    QObject::connect(dialog, &RescueDialog::found, &document, &session::Document::setFinds);
    return dialog;
}

} // namespace h5loupe::gui

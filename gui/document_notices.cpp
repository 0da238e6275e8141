#include "gui/document_notices.h"

#include "gui/widgets/banner.h"
#include "model/diagnosis/wording.h"
#include "model/items/findings.h"
#include "model/session/display.h"

#include <QBoxLayout>
#include <QPushButton>

namespace h5loupe::gui
{

DocumentNotices::DocumentNotices(session::Navigator* navigator, const session::LibraryVersion* library,
                                 QBoxLayout* column)
    : QObject(column),
      m_navigator(navigator),
      m_document(navigator->document()),
      m_library(library),
      m_verdict(new Banner),
      m_cure(m_verdict->addButton({})),
      m_tooOld(new Banner),
      m_diskNotice(new Banner),
      m_loss(new Banner),
      m_goFailure(new Banner)
{
    for (Banner* banner : {m_verdict, m_tooOld, m_diskNotice, m_loss, m_goFailure})
        column->addWidget(banner);

    connect(m_cure, &QPushButton::clicked, this,
            [this] { emit m_document.cureRequested(*m_document.digest()->wholeness.action); });
    connect(m_diskNotice->addButton(tr("Reload")), &QPushButton::clicked, &m_document, &session::Document::reload);
    connect(m_loss->addButton(tr("Stay Here")), &QPushButton::clicked, this,
            [navigator] { navigator->go(navigator->current()); });
    connect(m_goFailure->addButton(tr("Dismiss")), &QPushButton::clicked, m_goFailure, &Banner::clear);
    connect(m_tooOld->addButton(tr("Dismiss")), &QPushButton::clicked, this, [this] {
        m_isTooOldDismissed = true;
        showFileState();
    });
    connect(navigator, &session::Navigator::moved, this, [this] {
        m_goFailure->clear();
        showLoss();
        showVerdict();
    });
    connect(navigator, &session::Navigator::located, this, &DocumentNotices::showLoss);
    connect(navigator, &session::Navigator::failed, this,
            [this](const QString& reason) { m_goFailure->showMessage(Tone::Warning, reason); });
    for (const auto changed :
         {&session::Document::reloaded, &session::Document::scanChanged, &session::Document::diskNoticeChanged})
        connect(&m_document, changed, this, &DocumentNotices::showFileState);
    connect(library, &session::LibraryVersion::answered, this, &DocumentNotices::showFileState);
    showFileState();
}

void DocumentNotices::showVerdict()
{
    using Kind = diagnosis::Wholeness::Kind;
    const diagnosis::Wholeness& verdict = m_document.digest()->wholeness;
    m_cure->setVisible(verdict.action.has_value());
    m_cure->setText(verdict.action ? items::actionText(*verdict.action) : QString());
    if (m_document.scan() != nullptr && m_navigator->current().page == session::Page::Overview) {
        // Overview says it itself.
        m_verdict->clear();
    } else if (verdict.kind == Kind::Sound) {
        // Until the scan has ended, the superblock alone can tell.
        const auto refusal = diagnosis::whyLibraryRefuses(*m_document.file());
        m_verdict->showMessage(Tone::Warning,
                               refusal ? tr("%1 Whatever can be reached is shown.").arg(session::toQt(*refusal))
                                       : QString());
    } else {
        m_verdict->showMessage(verdict.kind == Kind::Broken    ? Tone::Error
                               : verdict.kind == Kind::InDoubt ? Tone::Warning
                                                               : Tone::Info,
                               session::toQt(verdict.sentence));
    }
}

void DocumentNotices::showFileState()
{
    showVerdict();
    const session::ScanPointer& scan = m_document.scan();
    m_tooOld->showMessage(
        Tone::Info, scan != nullptr && !m_isTooOldDismissed ? m_library->tooOldNotice(scan->oldestLibrary) : QString());
    m_diskNotice->showMessage(m_document.traffic().fault ? Tone::Error : Tone::Info, m_document.diskNotice());
}

void DocumentNotices::showLoss()
{
    if (const auto loss = m_navigator->loss())
        m_loss->showMessage(Tone::Warning,
                            tr("%1 The nearest thing that is left is shown.").arg(session::phraseText(*loss)));
    else
        m_loss->clear();
}

} // namespace h5loupe::gui

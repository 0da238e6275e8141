#include "model/session/worker_client.h"

#include <QCoreApplication>
#include <QPointer>
#include <QProcess>

namespace h5loupe::session
{
namespace
{

QString& workerProgram()
{
    static QString path = QCoreApplication::applicationDirPath() + "/h5loupe-cli";
    return path;
}

} // namespace

WorkerClient::WorkerClient(QObject* parent) : QObject(parent)
{
    m_watchdog.setSingleShot(true);
    connect(&m_watchdog, &QTimer::timeout, this,
            [this] { failAll(tr("libhdf5 gave no answer for %1 s").arg(m_watchdog.interval() / 1000.0)); });
}

WorkerClient::~WorkerClient()
{
    cancel();
}

QString WorkerClient::program()
{
    return workerProgram();
}

void WorkerClient::setProgram(const QString& path)
{
    workerProgram() = path;
}

void WorkerClient::reject(const Error& why)
{
    failAll(tr("it sent an unreadable message (%1)").arg(QString::fromStdString(why.message)));
}

void WorkerClient::send(const protocol::AnyRequest& request, Waiting waiting)
{
    if (m_process == nullptr)
        start();
    if (m_process->isOpen())
        m_process->write(QByteArray::fromStdString(protocol::callLine(waiting.id, request) + '\n'));
    m_waiting.push_back(std::move(waiting));
    if (m_waiting.size() == 1)
        restartWatchdog();
}

void WorkerClient::cancel()
{
    m_waiting.clear();
    m_watchdog.stop();
    QProcess* process = std::exchange(m_process, nullptr);
    if (process == nullptr)
        return;
    // Destroying a running QProcess would block, so it outlives us until it has ended.
    process->disconnect(this);
    if (process->state() == QProcess::NotRunning) {
        process->deleteLater();
        return;
    }
    connect(process, &QProcess::finished, process, &QObject::deleteLater);
    process->kill();
}

qint64 WorkerClient::processId() const
{
    return m_process != nullptr ? m_process->processId() : 0;
}

void WorkerClient::start()
{
    m_process = new QProcess(QCoreApplication::instance());
    connect(QCoreApplication::instance(), &QCoreApplication::aboutToQuit, m_process, [process = m_process] {
        process->kill();
        process->waitForFinished(200);
    });
    m_process->setStandardErrorFile(QProcess::nullDevice());
    connect(m_process, &QProcess::readyReadStandardOutput, this, &WorkerClient::readMessages);
    connect(m_process, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
        failAll(status == QProcess::CrashExit ? tr("it crashed or was killed")
                                              : tr("it exited with status %1").arg(code));
    });
    const auto reportFailedStart = [this, process = QPointer(m_process)](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart && process != nullptr && process == m_process)
            failAll(tr("%1 could not be started").arg(workerProgram()));
    };
    connect(m_process, &QProcess::errorOccurred, this, reportFailedStart, Qt::QueuedConnection);
    m_process->start(workerProgram(), {"worker"});
}

void WorkerClient::readMessages()
{
    // A callback may cancel or destroy this client.
    const QPointer alive(this);
    while (alive != nullptr && m_process != nullptr && m_process->canReadLine()) {
        if (const auto message = protocol::parseWorkerLine(m_process->readLine().toStdString()))
            std::visit([this](const auto& held) { handle(held); }, *message);
        else
            reject(message.error());
    }
}

void WorkerClient::handle(const protocol::Greeting& greeting)
{
    if (greeting.version != protocol::protocolVersion)
        failAll(tr("%1 belongs to another version of h5loupe").arg(workerProgram()));
}

void WorkerClient::handle(const protocol::Report& report)
{
    if (!checkIsAwaited(report.id))
        return;
    restartWatchdog();
    // A copy, as the callback may cancel its own call.
    const auto takeProgress = m_waiting.front().takeProgress;
    if (const Result<void> taken = takeProgress(report.progress); !taken)
        reject(taken.error());
}

void WorkerClient::handle(const protocol::Outcome& outcome)
{
    if (!checkIsAwaited(outcome.id))
        return;
    if (outcome.reply && !m_waiting.front().isReply(*outcome.reply)) {
        reject(protocol::wrongAnswer(*outcome.reply));
        return;
    }
    const Waiting answered = std::move(m_waiting.front());
    m_waiting.pop_front();
    restartWatchdog();
    answered.takeReply(outcome.reply);
}

bool WorkerClient::checkIsAwaited(std::uint64_t id)
{
    if (!m_waiting.empty() && m_waiting.front().id == id)
        return true;
    reject({tr("request %1 is not the one that waits").arg(id).toStdString()});
    return false;
}

void WorkerClient::failAll(const QString& cause)
{
    const auto unanswered = std::exchange(m_waiting, {});
    cancel();
    const QPointer alive(this);
    for (const Waiting& waiting : unanswered) {
        if (alive != nullptr)
            waiting.takeReply(fail(tr("The worker stopped while %1: %2.").arg(waiting.activity, cause).toStdString()));
    }
}

void WorkerClient::restartWatchdog()
{
    if (m_waiting.empty())
        m_watchdog.stop();
    else
        m_watchdog.start(m_waiting.front().patience);
}

} // namespace h5loupe::session

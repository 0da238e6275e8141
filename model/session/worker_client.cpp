#include "model/session/worker_client.h"

#include "model/base/worker_protocol.h"

#include <QCoreApplication>
#include <QPointer>
#include <QProcess>
#include <nlohmann/json.hpp>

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

void WorkerClient::setProgram(const QString& path)
{
    workerProgram() = path;
}

void WorkerClient::call(Request request, const Json& params)
{
    if (m_process == nullptr)
        start();
    const Json message{{"id", ++m_lastId}, {"method", request.method}, {"params", params}};
    if (m_process->isOpen())
        m_process->write(QByteArray::fromStdString(dumpJson(message) + '\n'));
    m_waiting.emplace_back(m_lastId, std::move(request));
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
        const auto message = parseJson(m_process->readLine().toStdString());
        if (message && message->is_object())
            handle(*message);
        else
            failAll(tr("it sent an unreadable message"));
    }
}

void WorkerClient::handle(const Json& message)
{
    if (message.contains("protocol")) {
        if (message["protocol"] == workerProtocolVersion)
            emit started(QString::fromStdString(message.value("hdf5", "")));
        else
            failAll(tr("%1 belongs to another version of h5loupe").arg(workerProgram()));
        return;
    }
    if (m_waiting.empty() || message.value("id", Json()) != m_waiting.front().first)
        return;
    const Request request = m_waiting.front().second;
    if (!message.contains("progress"))
        m_waiting.pop_front();
    restartWatchdog();
    if (message.contains("result"))
        request.onDone(message["result"]);
    else if (!message.contains("progress"))
        request.onDone(fail(message.value("error", "")));
    else if (request.onProgress)
        request.onProgress(message["progress"]);
}

void WorkerClient::failAll(const QString& cause)
{
    const auto unanswered = std::exchange(m_waiting, {});
    cancel();
    const QPointer alive(this);
    for (const auto& [id, request] : unanswered) {
        if (alive != nullptr)
            request.onDone(fail(tr("The worker stopped while %1: %2.").arg(request.activity, cause).toStdString()));
    }
}

void WorkerClient::restartWatchdog()
{
    if (m_waiting.empty())
        m_watchdog.stop();
    else
        m_watchdog.start(m_waiting.front().second.patience);
}

} // namespace h5loupe::session

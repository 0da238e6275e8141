#include "model/base/typed_number.h"
#include "model/cache/presets.h"
#include "model/cache/profile.h"
#include "tests/cache/fixtures.h"

using namespace h5loupe;
using namespace h5loupe::cache;

class ProfileTest : public QObject
{
    Q_OBJECT

private slots:
    void theChunkCacheAndPageBufferAreOptional()
    {
        const Config config = parseProfile(R"({"RDCC-nbytes": "64M", "rdcc_nslots": "10,007", "rdcc_w0": ""})")->config;
        QCOMPARE(config, (Config{.chunkCacheBytes = 64 * mebibyte, .chunkCacheSlots = 10'007}));
        QCOMPARE(parseProfile(profileText(config))->config, config);
        QVERIFY(profileText({}).find("rdcc") == std::string::npos);
        QCOMPARE(joined(parseProfile(R"({"rdcc_nslots": 0})")->errors()),
                 "rdcc_nslots is 0; it must be 1 to 100,000,000.");
    }

    void readsSizesAsPeopleTypeThem()
    {
        for (const char* text : {"64 MiB", "64M", "64mb", " 64 Mi ", "64\u00a0MiB", "+64 M", "65536k", "0.0625 GiB",
                                 "67108864", "67,108,864", "67.108.864", "67 108 864", "67_108_864 bytes", "0x4000000",
                                 "6.7108864e7", "67108864.0", "64,0 MiB"})
            QVERIFY2(parseSize(text) == 64 * mebibyte, text);
        QVERIFY(parseSize("1,5 MiB") == 1536 * kibibyte);
        QVERIFY(parseSize("1,024") == kibibyte);
        QVERIFY(parseSize("0,125 MiB") == 128 * kibibyte);
    }

    void namesWhatIsWrongWithASize()
    {
        const std::pair<const char*, const char*> cases[] = {
            {"", "not a size"},         {"MiB", "not a size"},       {"-1", "negative"},     {"64 XB", "unknown unit"},
            {"1.5", "whole number"},    {"1,500 MiB", "ambiguous"},  {"1.024", "ambiguous"}, {"nan", "not a size"},
            {"1e30", "too large"},      {"16777216 T", "too large"}, {"1 2", "not a size"},  {"0x", "not a size"},
            {"1,2,3 MiB", "not a size"}};
        for (const auto& [text, cause] : cases) {
            const auto size = parseSize(text);
            QVERIFY2(!size && size.error().message.find(cause) != std::string::npos, text);
        }
    }

    void sizesSurviveBeingWritten()
    {
        for (int shift = 0; shift < 64; ++shift) {
            for (const std::uint64_t odd : {0ULL, 1ULL, 3ULL, 5ULL, 1023ULL, 1025ULL, ~0ULL})
                QVERIFY2(parseSize(exactSize(odd << shift)) == odd << shift, exactSize(odd << shift).c_str());
        }
        QCOMPARE(exactSize(1536 * kibibyte), "1.5 MiB");
    }

    void survivesARoundTrip()
    {
        std::vector<Config> configs{test::unusualConfig()};
        configs.back().traceFileName = "\"quoted\" µ\n.txt";
        configs.back().maxDecrement = ~0ULL;
        for (const Preset& preset : presets())
            configs.push_back(preset.config);
        for (const Config& config : configs) {
            const auto profile = parseProfile(profileText(config));
            QVERIFY(profile->errors().empty());
            QVERIFY(profile->config == config);
        }
    }

    void readsAProfileAsPeopleSaveIt()
    {
        const auto profile =
            parseProfile("\xef\xbb\xbf{\r\n // mine\r\n \"MAX_SIZE\": \"64m\", \" Decr-Mode\": \"Age Out\","
                         "\"incr_mode\": \"H5C_incr__off\", \"epoch_length\": \"10,000\", \"decrements\": \"0,5\","
                         "\"upper_hr_threshold\": \"99.9%\", \"set_initial_size\": 0, \"max_size\": 67108864}\r\n");
        QCOMPARE(joined(profile->errors()), "");
        QVERIFY(profile->config == (Config{.setsInitialSize = false,
                                           .maxSize = 64 * mebibyte,
                                           .epochLength = 10000,
                                           .increaseMode = IncreaseMode::Off,
                                           .decreaseMode = DecreaseMode::AgeOut,
                                           .decrement = 0.5}));
    }

    void namesEachFaultyEntry()
    {
        const std::pair<const char*, const char*> cases[] = {
            {R"({"max_szie": 1})", "\"max_szie\" is not a field of H5AC_cache_config_t, the chunk cache or the page "
                                   "buffer. Did you mean max_size?"},
            {R"({"epochLength": 100})", "Did you mean epoch_length?"},
            {"{\"\\u001b[2J\": 1}", "\"\\x1b[2J\" is not a field"},
            {R"({"max_size": "8M", "max_size": "9M"})", "given twice, as \"8 MiB\" and as \"9 MiB\""},
            {R"({"max_size": {"value": 3}})", "max_size: null, lists and objects"},
            {R"({"max_size": -5})", "is negative"},
            {R"({"epoch_length": 4294967396})", "too large"},
            {R"({"epoch_length": 100.5})", "not a whole number"},
            {R"({"decr_mode": "old"})", "not one of off, threshold, age_out, age_out_with_threshold"},
            {R"({"evictions_enabled": 2})", "neither true nor false"},
            {R"({"decrement": "NaN"})", "finite"}};
        for (const auto& [text, cause] : cases) {
            const auto errors = parseProfile(text)->errors();
            QVERIFY2(errors.size() == 1 && errors[0].message.find(cause) != std::string::npos, joined(errors).c_str());
        }
    }

    void refusesWhatIsNoProfile()
    {
        const std::pair<std::string, const char*> cases[] = {{"", "not valid JSON"},
                                                             {"{\"max_size\": 1,\n}", "line 2"},
                                                             {"[]", "one JSON object"},
                                                             {"3", "one JSON object"},
                                                             {R"({"schema": 2})", "schema \"2\""},
                                                             {std::string("{}\0x", 4), "not UTF-8"},
                                                             {"{\"a\":" + std::string(500000, '['), "nested"},
                                                             {std::string(2 * mebibyte, ' '), "larger than 1 MiB"}};
        for (const auto& [text, cause] : cases) {
            const auto profile = parseProfile(text);
            QVERIFY2(!profile && profile.error().message.find(cause) != std::string::npos, cause);
        }
    }
};

H5LOUPE_TEST(ProfileTest)
#include "profile_test.moc"

// Comes before GoogleTest's own header on the include path, and adds gputest's listener to the
// program. So the listener is compiled against whichever GoogleTest the project has.
#pragma GCC system_header

#include_next <gtest/gtest.h>

#if !defined(GT_GTEST_LISTENER) && !defined(__CUDA_ARCH__)
#define GT_GTEST_LISTENER

#include <gputest_cases.h>

namespace gputest
{

class listener : public testing::EmptyTestEventListener
{
public:
    // Every file of the program calls this; the first call counts.
    static bool install()
    {
        static bool is_installed = false;
        if (!is_installed && gt_cases_attend && gt_cases_attend())
            testing::UnitTest::GetInstance()->listeners().Append(new listener);
        return is_installed = true;
    }

private:
    // test_suite_name() came with version 1.10, and test_case_name() can be compiled out.
    template <typename Info>
    static auto suite_of(const Info &test, int) -> decltype(test.test_suite_name())
    {
        return test.test_suite_name();
    }

    template <typename Info>
    static const char *suite_of(const Info &test, long)
    {
        return test.test_case_name();
    }

    void OnTestStart(const testing::TestInfo &test) override
    {
        std::string name = std::string(suite_of(test, 0)) + "." + test.name();
        gt_cases_begin(name.c_str(), test.file(), test.line());
    }

    void OnTestPartResult(const testing::TestPartResult &part) override
    {
        if (part.failed())
            gt_cases_fail(part.summary(), part.file_name(), part.line_number());
    }

    void OnTestEnd(const testing::TestInfo &test) override
    {
        const testing::TestResult &result = *test.result();
        std::string message;
        const char *file = nullptr;
        int line = 0;
        for (int i = 0; i < result.total_part_count(); i++) {
            const testing::TestPartResult &part = result.GetTestPartResult(i);
            if (part.passed() || part.failed() != result.Failed())
                continue;
            if (message.empty()) {
                file = part.file_name();
                line = part.line_number();
            } else if (part.file_name()) {
                message +=
                    std::string(part.file_name()) + ":" + std::to_string(part.line_number()) + ": ";
            }
            message += std::string(part.summary()) + "\n";
        }
        message.erase(message.find_last_not_of('\n') + 1);
        const char *status = result.Failed() ? "failed" : result.Passed() ? "passed" : "skipped";
        gt_cases_end(status, message.empty() ? nullptr : message.c_str(), file, line);
    }
};

static const bool has_listener __attribute__((unused)) = listener::install();

} // namespace gputest

#endif

#include "io/binary/child_process.h"

#include <gmock/gmock.h>

#include <csignal>

namespace spindrift::io::binary
{
namespace
{

std::string answerOf(const std::function<void(const Channel&)>& work)
{
  try
  {
    return ChildProcess(work).converse(
      "crashed", [](const Channel& child) { return child.receiveValue<std::string>(); });
  }
  catch (const Error& error)
  {
    return error.what();
  }
}

TEST(ChildProcess, GivesAnAnswerOrAnErrorHoweverTheWorkEnds)
{
  EXPECT_EQ(answerOf([](const Channel& parent) { parent.sendValue<std::string>("42"); }), "42");
  EXPECT_EQ(answerOf([](const Channel&) { throw Error("bad file"); }), "bad file");
  EXPECT_EQ(answerOf([](const Channel&) { throw std::bad_alloc(); }), "crashed");
  for (const int signal : { SIGSEGV, SIGKILL })
  {
    EXPECT_EQ(answerOf([=](const Channel&) { std::raise(signal); }), "crashed");
  }
  const auto loop = [](const Channel&)
  {
    ChildProcess::limitWork(1);
    for (const volatile bool goesOn = true; goesOn;)
    {
    }
  };
  EXPECT_EQ(answerOf(loop), "crashed");
}

} // namespace
} // namespace spindrift::io::binary

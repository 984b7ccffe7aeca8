/* The C interface, for Python, Fortran, Julia and C. Link Spindrift::C. docs/c-api.md lists the
 * functions with their arguments and results.
 *
 * Arguments and results are passed by name. A later version may add names, but this header, and
 * what a name means, stay as they are. */
#ifndef SPINDRIFT_C_API_H
#define SPINDRIFT_C_API_H

/* NOLINTBEGIN(modernize-*) */
#include <stdint.h>

#ifdef __cplusplus
extern "C"
{
#endif

#pragma GCC visibility push(default)

  enum spindrift_type
  {
    SPINDRIFT_FLOAT32 = 0,
    SPINDRIFT_FLOAT64 = 1,
    SPINDRIFT_INT8 = 2,
    SPINDRIFT_UINT8 = 3,
    SPINDRIFT_INT16 = 4,
    SPINDRIFT_UINT16 = 5,
    SPINDRIFT_INT32 = 6,
    SPINDRIFT_UINT32 = 7,
    SPINDRIFT_INT64 = 8,
    SPINDRIFT_UINT64 = 9,
    /* In `number`. */
    SPINDRIFT_NUMBER = 10,
    /* `rows` bytes. */
    SPINDRIFT_TEXT = 11,
    /* `rows` bytes, which hold several texts, each followed by a zero byte. */
    SPINDRIFT_TEXTS = 12,
    /* `data` is a cudaStream_t. */
    SPINDRIFT_STREAM = 13
  };

  enum spindrift_status
  {
    SPINDRIFT_OK = 0,
    SPINDRIFT_ERROR = 1,
    /* The GPU is unusable, is full or has failed. */
    SPINDRIFT_DEVICE_ERROR = 2,
    SPINDRIFT_OUT_OF_MEMORY = 3,
    SPINDRIFT_ABORTED = 4
  };

  /* A number, a text, or an array whose rows are adjacent and have no gaps. */
  typedef struct spindrift_value
  {
    const char* name;
    int32_t type;
    /* 1 if `data` is in the memory of the calling thread's CUDA device. */
    int32_t on_device;
    void* data;
    int64_t rows;
    /* 0 for an array with one axis. */
    int64_t columns;
    double number;
  } spindrift_value;

  /* Both callbacks run on the calling thread, and either may be null. */
  typedef struct spindrift_caller
  {
    void* context;
    /* Is given each result. A number or a text is valid until it returns. For an array, it sets
     * `data` to memory of that shape, which the call then fills. If that stays null, the call fails
     * with SPINDRIFT_OUT_OF_MEMORY. The text "warning" may come several times. Any other result
     * that comes again replaces the earlier one. */
    void (*result)(void* context, spindrift_value* result);
    /* Is told the completed fraction of a step, about 20 times a second. 0 aborts the call. */
    int (*progress)(void* context, double fraction);
  } spindrift_caller;

  /* A search, a file or a dam break. Calls from several threads take turns. */
  typedef struct spindrift_object spindrift_object;

  /* Arrays in `arguments` must outlive the object, unchanged. Returns a spindrift_status. */
  int spindrift_create(spindrift_object** object, const char* kind,
    const spindrift_value* arguments, int64_t count, const spindrift_caller* caller);

  /* Calls a function of an object or, if that is null, a free function. Results are complete on
   * return, unless the flag "queued" is given. Returns a spindrift_status. */
  int spindrift_call(spindrift_object* object, const char* function,
    const spindrift_value* arguments, int64_t count, const spindrift_caller* caller);

  void spindrift_destroy(spindrift_object* object);

  /* The cause and the remedy of the calling thread's last failure. */
  const char* spindrift_last_error(void);

  /* Host memory for a result, or null. Large blocks are recycled, and so are faster to fill than
   * those of malloc(). */
  void* spindrift_allocate(int64_t bytes);
  void spindrift_free(void* memory);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif

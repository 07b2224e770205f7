# Joins the report's page, style and scripts into page_text.cpp. The scripts share one scope.
set(folder ${CMAKE_CURRENT_LIST_DIR}/page)
set(scripts data draw level terrain things reach screen view timeline plot panels main)
list(TRANSFORM scripts REPLACE "(.+)" "${folder}/\\1.js")
set_property(DIRECTORY APPEND PROPERTY
  CMAKE_CONFIGURE_DEPENDS ${folder}/page.html ${folder}/page.css ${scripts})

set(script "")
foreach(path IN LISTS scripts)
  file(READ ${path} text)
  string(APPEND script "${text}\n")
endforeach()
file(READ ${folder}/page.css style)
file(READ ${folder}/page.html page)
string(REPLACE "{{style}}" "${style}" page "${page}")
string(REPLACE "{{script}}" "${script}" page "${page}")
configure_file(${CMAKE_CURRENT_LIST_DIR}/page_text.cpp.in page_text.cpp @ONLY)
target_sources(tickproof_harness PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page_text.cpp)

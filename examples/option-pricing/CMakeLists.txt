cilica_add_dotnet_program(option_pricing OptionPricing.vbproj ALL)
cilica_add_device_tests(option_pricing "${CILICA_DOTNET}" "${option_pricing_DIR}/OptionPricing.dll")

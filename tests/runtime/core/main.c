int test_components(void);
int test_entities(void);
int test_entity_types(void);
int test_families(void);
int test_loops(void);
int test_systems(void);
int test_uuids(void);
int test_wide_schema(void);

int main(void)
{
    int failures = 0;
    failures += test_components();
    failures += test_entities();
    failures += test_entity_types();
    failures += test_families();
    failures += test_loops();
    failures += test_systems();
    failures += test_uuids();
    failures += test_wide_schema();
    return failures != 0;
}
